"""Looking after the school's server: its status, failed jobs, and the room that recordings take."""
