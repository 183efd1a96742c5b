;;; form
[(comment) (multiline_comment)] @comment
((comment) @directive (#match? @directive "^//+\\s*(swiftformat:|sourcery:|periphery:)"))
((comment) @directive @pinned (#match? @directive "^//\\s*swift-tools-version"))
(source_file) @semicolons
; With a space on one side only, an operator is a prefix or a suffix.
(_ op: _ @balanced)
; At the start of a line, a bracket begins a new statement.
(call_suffix (value_arguments)) @leading
[(line_string_literal) (raw_string_literal) (regex_literal)] @verbatim
(multi_line_string_literal) @margined
(interpolated_expression) @hole
[(class_declaration) (protocol_declaration) (function_declaration) (init_declaration)] @definition
(property_declaration name: (_) @title (computed_property)) @definition
; The grammar does not nest code under its `#if`, so nothing is known to move safely in such a file.
(import_declaration) @import ; unless #if

;;; names
(class_body (function_declaration) @movable) ; unless #if
[(function_declaration) (init_declaration) (lambda_literal)] @scope @function
(statements) @scope
(simple_identifier) @variable
(navigation_suffix suffix: (simple_identifier) @member)
(prefix_expression operation: "." target: (simple_identifier) @member)
(statements (property_declaration name: (pattern bound_identifier: (_) @binding))) ; unless #if
; In each of these a name is a label, a case or a function.
[(parameter) (value_argument_label) (switch_pattern) (key_path_expression) (attribute) (tuple_type)] @fixed
(value_argument_label (simple_identifier) @member)
(tuple_expression name: (_) @fixed)
(call_suffix name: (_) @fixed)
(call_expression . (simple_identifier) @fixed)
(function_declaration name: (simple_identifier) @fixed)
(statements (class_declaration) @fixed)
(statements (property_declaration (modifiers)) @fixed)
(_ "." . (simple_identifier) @fixed)
((simple_identifier) @fixed (#match? @fixed "^(error|newValue|oldValue|\\$.*)$"))
