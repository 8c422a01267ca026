def main():
    total = 0
    while (number := int(input("Number: "))) != 0:
        total += number
        print(f"Total: {total}")
