// Package display writes things for people to read: figures with their units, wrapped paragraphs
// and tables. It also keeps text that came from a user inert in a terminal, a page or a spreadsheet.
package display
