"""Background work. The job table is the truth; a queue only says when to look at it."""
