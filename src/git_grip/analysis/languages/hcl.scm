;;; form
(comment) @comment
((comment) @directive (#match? @directive "\\b(trivy|terrascan|kics-scan|infracost):?|ts:skip"))
(tuple "," @optional)
(object "," @optional)
(function_arguments "," @optional)
; The grammar leaves out the spaces at the ends of a template's text, so all of it is read as written.
[(string_lit) (quoted_template) (heredoc_template)] @verbatim
((heredoc_template) @dedented (#match? @dedented "^<<-"))
(template_interpolation) @hole
(block [(identifier) (string_lit)] @title) @definition
(attribute . (identifier) @title) @definition

;;; names
((config_file (body (block . (identifier) @_kind) @movable))
  (#any-of? @_kind "resource" "data" "variable" "output" "module"))
