"""`twentyone review`: a graded folder, served to the instructor, who decides where they read."""
