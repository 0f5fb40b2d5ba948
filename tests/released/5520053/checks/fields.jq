# A line for each field of a reply: its label, its path and its type. The items of a list count as one.
# How Reprise words a target or a step is its own choice, so what is inside those is left out.
def is_opaque: IN("target", "recorded", "step", "check", "checks", "params", "values", "cells");

def lines($path):
  "\($name) \($path) \(type)",
  if type == "array" then .[] | lines($path + "[]")
  elif type == "object" then
    to_entries[] | "\($path).\(.key)" as $inner
    | if .key | is_opaque then "\($name) \($inner) \(.value | type)" else .value | lines($inner) end
  else empty end;

lines("$")
