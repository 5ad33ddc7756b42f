//! The whole tutor, for a front end other than the command line.
