"""The watched folder: its files, its ledger and the CSV that it adds to."""
