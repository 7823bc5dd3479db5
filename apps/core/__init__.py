"""What every app shares: errors, API conventions and the page that loads the frontend."""
