"""What follows from the stored hands of a game, as pure functions: scores, the sheet, the history, exports."""
