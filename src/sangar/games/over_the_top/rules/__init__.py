"""The rules, a file for each chapter of the rulebook. Lengths are whole millimetres."""
