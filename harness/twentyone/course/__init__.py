"""A whole class: its download, its grading and its gradebook."""
