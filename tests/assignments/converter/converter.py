def hexadecimal(number):
    if number == 0:
        return "0"
    digits = ""
    while number > 0:
        digits = "0123456789ABCDEF"[number % 16] + digits
        number //= 16
    return digits


def from_binary(bits):
    value = 0
    for position in range(len(bits)):
        value = 2 * value + int(bits[position])
    return value


choice = ""
while choice != "3":
    print("Conversion Menu\n1. Decimal to hexadecimal\n2. Binary to decimal\n3. Quit")
    choice = input("Your choice: ")
    if choice == "1":
        number = int(input("Decimal number: "))
        print("Result:", hexadecimal(number))
    elif choice == "2":
        bits = input("Binary number: ")
        print("Result:", from_binary(bits))
    elif choice != "3":
        print("That is not on the menu.")
print("Goodbye!")
