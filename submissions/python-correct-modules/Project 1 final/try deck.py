from deck import Deck

if __name__ == "__main__":
    d = Deck()
    for i in range(10):
        print(d.card())
