"""What tuning and training share: a corpus to fit on, one kept apart from it, and the report on that one."""
