"""The pages of a game in progress: the board, the character's page, the phone, action forms and live updates."""
