"""Work on many files: the watched folder, its ledger and its report."""
