# Turns the gate's JSON report into GitHub's annotations: one for each regression, on the line that
# is most to blame. GitHub shows ten errors for a step, so the largest regressions come first.

def data: tostring | gsub("%"; "%25") | gsub("\r"; "%0D") | gsub("\n"; "%0A") | gsub("[[:cntrl:]]"; " ");
def property: data | gsub(":"; "%3A") | gsub(","; "%2C");

# A line that the change touched is the best place, since the pull request shows it.
def place:
  [.why.lines[]?, .why.functions[]?, .functions[]? | select((.file // "") != "" and (.line // 0) > 0)]
  | map(select(.edited)) + .
  | first;

def size: if (.delta_percent | type) == "number" then "\(.delta_percent | fabs * 10 | round / 10)% worse" else "worse" end;

[.rows[] | select(.verdict == "regressed" and (.accepted | not))]
| sort_by(-(.delta_percent | numbers // infinite | fabs))
| .[:10][]
| place as $place
| "::error \(if $place then "file=\($place.file | property),line=\($place.line | property)," else "" end)"
  + "title=\("\(.benchmark) regressed" | property)::\("\(.benchmark) in \(.package) is \(size) in \(.unit)." | data)"
