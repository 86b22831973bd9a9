# Counts GLib test cases in meson's testlog.json. A program that ends badly without reporting a
# failed case (a crash, a failed assertion, a timeout) counts as one failure.
def cases:
  . as $program
  | [(.stdout // "") | split("\n")[]
     | if test("^ok [0-9]+ .*# SKIP") then {outcome: "skipped", text: sub("^ok [0-9]+ "; "")}
       elif test("^ok [0-9]+ ") then {outcome: "passed"}
       elif test("^not ok ") then {outcome: "failed", text: sub("^not ok [0-9]* *"; "")}
       else empty end]
  | if ($program.result | IN("OK", "SKIP")) or any(.outcome == "failed") then .
    else . + [{outcome: "failed", text: "\($program.name) (\($program.result))"}] end;

def count($outcome): "\(map(select(.outcome == $outcome)) | length) \($outcome)";

map(cases[])
| (.[] | select(.text) | "\(.outcome): \(.text | sub(" # SKIP"; ":"))"),
  "\(count("passed")), \(count("failed")), \(count("skipped"))"
