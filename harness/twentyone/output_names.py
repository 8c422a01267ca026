"""The name of each thing that `grade` and `review` write in the output folder."""

SEED = "seed.txt"
EARLIER_SEEDS = "earlier-seeds.txt"
RESULTS = "results.json"
GRADES = "grades.csv"
REPORT = "report.html"
COPIES = "copies.html"
DECISIONS = "decisions.json"
MARKS = "marks.csv"
GRADEBOOK, TABBED_GRADEBOOK = GRADEBOOKS = "gradebook.csv", "gradebook.xls"
OUTDATED_GRADEBOOK = "gradebook-outdated"  # how the name of one that was set aside begins
FEEDBACK_ZIP = "feedback-for-"  # how the name of one for an LMS begins
FEEDBACK = "feedback"  # a folder
SAVED = ".saved"  # a folder

# How each of their paths begins. No student's program may be given one of them.
PREFIXES = (
    *(SEED, EARLIER_SEEDS, RESULTS, GRADES, REPORT, COPIES, DECISIONS, MARKS),
    *(*GRADEBOOKS, OUTDATED_GRADEBOOK, FEEDBACK_ZIP, f"{FEEDBACK}/", f"{SAVED}/"),
)
