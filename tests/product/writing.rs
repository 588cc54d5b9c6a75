//! Files that the program writes, and files that it must leave alone.
