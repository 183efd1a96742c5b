;;; form
[(line_comment) (block_comment)] @comment
((line_comment) @directive (#match? @directive "^//\\s*(language=|spotless:|DEPS )"))
";" @optional
(source_file) @semicolons
; At the start of a line these begin a new statement, though the grammar joins them to the last.
(binary_expression operator: ["+" "-" "*"] @leading)
(unary_expression ["++" "--" "!!"] @leading)
(infix_expression (_) . (identifier) @leading . (_))
(call_expression (value_arguments) @leading)
(index_expression "[" @leading)
(callable_reference "::" @leading)
(navigation_expression "::" @leading)
(return_expression (_) @leading)
; Once the type is declared, `{ return a }` and `= a` are the same.
(function_declaration (function_value_parameters) . [(user_type) (nullable_type)] . (function_body "=" @optional))
(function_declaration (function_value_parameters) . [(user_type) (nullable_type)] .
  (function_body (block . [(return_expression "return" @optional) (throw_expression)] @transparent .) @transparent))
(when_entry (block) @transparent)
[(string_literal) (multiline_string_literal) (character_literal)] @verbatim
((navigation_expression (multiline_string_literal) @dedented (identifier) @_method)
  (#eq? @_method "trimIndent") (#match? @dedented "^\"\"\"\\n[^$]*\\n *\"\"\"$"))
(interpolation) @hole
[(class_declaration) (object_declaration) (function_declaration)] @definition
(source_file (property_declaration (variable_declaration . (identifier) @title)) @definition)
(import) @import
(package_header) @preamble

;;; names
(class_body (function_declaration) @movable)
[(function_declaration) (lambda_literal) (anonymous_function)] @scope @function
(block) @scope
(identifier) @variable
(navigation_expression (_) (identifier) @member)
(block (property_declaration (variable_declaration . (identifier) @binding)))
(lambda_literal (property_declaration (variable_declaration . (identifier) @binding)))
(lambda_parameters (variable_declaration . (identifier) @binding))
(property_declaration "=" . (_) @initial)
; In each of these a name is a label, a type or a function, or is handed on as text.
[(function_value_parameters) (user_type) (callable_reference) (object_literal)] @fixed
(value_argument (identifier) @member @fixed . "=")
(call_expression . (identifier) @fixed)
(infix_expression (_) . (identifier) @fixed . (_))
(function_declaration name: (_) @fixed)
(block (class_declaration) @fixed)
(property_declaration (variable_declaration) @fixed (property_delegate))
(return_expression label: (_) @fixed)
((identifier) @fixed (#any-of? @fixed "it" "field" "_"))
