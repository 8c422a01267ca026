"""The programs that wrap a submission inside the sandbox. They import nothing of the harness."""
