//! Documents for pdflatex.
