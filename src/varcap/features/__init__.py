"""The columns that the classifiers see, in training and in scoring alike."""
