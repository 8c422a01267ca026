choice = 0
while choice != 4:
    print("1. Get another card")
    print("2. Hold hand")
    print("3. Print statistics")
    print("4. Exit")
    print()
    choice = int(input("Choose an option: "))
    if choice != 4:
        print()
