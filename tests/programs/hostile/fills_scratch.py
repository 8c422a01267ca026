# Writes up to 200 MB into its own folder, in files of the size that is typed.
size = int(input())
for number in range(200 * 2**20 // size):
    with open(f"file{number}", "wb") as file:
        file.write(bytes(size))
input()
