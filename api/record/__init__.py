"""The running record between players: games won, money, tallies carried in and merged names."""
