"""What a student handed in, and which program it holds.

`uploads` lists it, from `disk` and `archives`. `contents` finds the programs among its
`source_files`, with their `imports` and `data_files`; `no_program` says why there is none.
An "entry" is always the file that starts a program.
"""
