// Package chart draws pictures as SVG: lines, bars, diagrams and maps of cells. It takes numbers and
// names, and lays them out with gonum/plot. Each picture has its own white background, so that it
// reads the same in a page, in a file and on a slide.
//
// [Lines] is the line chart of every page. [Lines.HTML] draws it in three formats, of which [Style]
// shows the one that fits, and [Script] adds a readout that follows a mouse, a finger or the arrow keys.
package chart
