;;; form
(comment) @comment
; Frameworks and test runners read annotations from documentation.
((comment) @directive
  (#match? @directive "@([A-Z\\\\]|(phpstan|psalm|phan)-|codeCoverage|(dataProvider|depends|test|group|requires|covers|before|after|run|expected)\\w*)|phpcs:"))
; What lies outside the tags is printed, to the last space.
[(text) (text_interpolation)] @verbatim
(program . [(php_tag) (text)] @pinned)
(text_interpolation [(php_end_tag) (text)] .) @final
[(string) (encapsed_string)] @quoted
((encapsed_string) @verbatim (#match? @verbatim "\\$"))
(shell_command_expression) @verbatim
(encapsed_string [(variable_name) (member_access_expression) (member_call_expression)] @hole)
[(heredoc) (nowdoc)] @margined
[(null) (boolean)] @folded
(array_creation_expression ["array" "(" ")" "[" "]"] @optional)
((object_creation_expression (arguments) @optional) (#eq? @optional "()"))
((anonymous_class (arguments) @optional) (#eq? @optional "()"))
(return_statement (parenthesized_expression) @transparent)
(assignment_expression right: (parenthesized_expression) @transparent)
(binary_expression (parenthesized_expression (binary_expression operator: "&&")) @transparent)
[(class_declaration) (interface_declaration) (trait_declaration) (enum_declaration)
 (function_definition) (method_declaration)] @definition
(namespace_use_declaration) @import
(namespace_definition !body) @preamble

;;; names
(method_declaration) @movable
; A closure is taken as part of its function, so a name must change in both or in neither.
[(function_definition) (method_declaration)] @scope @function
(variable_name (name) @variable)
(assignment_expression left: (variable_name (name) @hoisted))
(foreach_statement "as" . (variable_name (name) @hoisted))
(foreach_statement (pair (variable_name (name) @hoisted)))
[(formal_parameters) (scoped_property_access_expression) (property_declaration) (global_declaration)] @fixed
((variable_name) @fixed (#match? @fixed "^\\$(_[A-Z]|GLOBALS$|this$|http_response_header$)"))
; These read a function's variables by name.
([(function_definition) (method_declaration)] @fixed
  (#match? @fixed "(?i)\\b(compact|extract|get_defined_vars|eval|global|(include|require)(_once)?)\\b|\\$[${]"))
