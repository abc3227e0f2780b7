"""The rules, one file for each chapter of the rulebook. They do no I/O."""
