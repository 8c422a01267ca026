#Project 1
import p1_random
rng=p1_random.P1Random()
pw=0
dw=0
tg=0
run=True
while run==True:
  print("START GAME #"+str(pw+dw+tg+1))
  print("")
  a=rng.next_int(13)+1
  h=10
  if a==1:
    print("Your card is a ACE!")
    h=1
  if a>1 and a<11:
    print("Your card is a "+str(a)+"!")
    h=a
  if a==11:
    print("Your card is a JACK!")
  if a==12:
    print("Your card is a QUEEN!")
  if a==13:
    print("Your card is a KING!")
  print("Your hand is: "+str(h))
  while True:
    print("")
    print("1. Get another card")
    print("2. Hold hand")
    print("3. Print statistics")
    print("4. Exit")
    print("")
    x=int(input("Choose an option: "))
    if x==4:
      run=False
      break
    print("")
    if x==1:
      a=rng.next_int(13)+1
      if a==1:
        print("Your card is a ACE!")
        h=h+1
      if a>1 and a<11:
        print("Your card is a "+str(a)+"!")
        h=h+a
      if a==11:
        print("Your card is a JACK!")
        h+10
      if a==12:
        print("Your card is a QUEEN!")
        h=h+10
      if a==13:
        print("Your card is a KING!")
        h=h+10
      print("Your hand is: "+str(h))
      if h==21:
        print("\nBLACKJACK! You win!\n")
        pw=pw+1
        break
      if h>21:
        print("\nYou exceeded 21! You lose.\n")
        dw=dw+1
        break
    if x==2:
      b=rng.next_int(11)+16
      print("Dealer's hand: "+str(b))
      print("Your hand is: "+str(h))
      if b>21 or h>b:
        print("\nYou win!\n")
        pw=pw+1
      if b==h:
        print("\nIt's a tie! No one wins!\n")
        tg=tg+1
      if b<=21 and b>h:
        print("\nDealer wins!\n")
        dw=dw+1
      break
    if x==3:
      print("Number of Player wins: "+str(pw))
      print("Number of Dealer wins: "+str(dw))
      print("Number of tie games: "+str(tg))
      print("Total # of games played is: "+str(pw+dw+tg))
      print("Percentage of Player wins: "+str(round(100*pw/(pw+dw+tg),1))+"%")
    if x<1 or x>4:
      print("Invalid input!")
      print("Please enter an integer value between 1 and 4.")
