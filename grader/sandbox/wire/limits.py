"""Limits that the child has the kernel keep where it can, and that the host watches as well."""

MAX_WRITTEN_BYTES = 64 * 2**20
MAX_WRITTEN_FILES = 1000
MAX_THREADS = 256
MAX_OPEN_FILES = 64
GIVEN_SECONDS = 30
