"""Why a Java program does not compile, crashes or does nothing."""
