"""How much may be handed in. Each limit is well above what students really bring."""

MB = 1024 * 1024

FILE_BYTES = 100 * MB  # notebooks with tens of MB of saved plots are real
SUBMISSION_BYTES = 250 * MB  # after unpacking
FILES = 2_000
PATH_BYTES = 1_000
NAME_BYTES = 255  # what file systems allow for one component of a path
FOLDER_DEPTH = 40
ZIP_ENTRIES = 50_000  # litter included, as a zipped virtual environment has many
ZIP_DEPTH = 3
SIBLING_DATA_BYTES = 20 * MB  # a data file that is taken because the checked file names it

CODE_CHARACTERS = MB  # in a whole submission: a syntax tree is some hundred times its text
CODE_LINES = 50_000  # likewise; a semicolon counts as a line
NOTEBOOK_VALUES = 5_000_000  # JSON values, each of which costs memory however short it is

ANSWERS_BYTES = MB // 2  # in a whole submission
NESTING = 32  # brackets or YAML levels in one answer
ANSWER_VALUES = 20_000  # in one typed answer, with YAML aliases expanded
EXPRESSION_TOKENS = 300
INTEGER_DIGITS = 4_000  # Python refuses to print an integer of more than 4,300
