"""A school whose processes are killed and whose services fail, and the audit of what it kept."""
