class Digits {
    static String hexadecimal(int number) {
        if (number == 0) return "0";
        String digits = "";
        while (number > 0) {
            digits = "0123456789ABCDEF".charAt(number % 16) + digits;
            number /= 16;
        }
        return digits;
    }

    static int fromBinary(String bits) {
        int value = 0;
        for (char bit : bits.toCharArray()) value = 2 * value + (bit == '1' ? 1 : 0);
        return value;
    }
}
