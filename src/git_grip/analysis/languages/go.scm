;;; form
(comment) @comment
; The comment above `import "C"` is C code.
((comment) @keep . (import_declaration (import_spec path: (_) @_path)) (#eq? @_path "\"C\""))
";" @optional
(for_clause ";" @keep)
(empty_statement) @optional
(parenthesized_expression) @transparent
(function_declaration result: (parameter_list (parameter_declaration !name) @transparent) @transparent)
[(interpreted_string_literal) (raw_string_literal)] @verbatim
[(int_literal) (float_literal)] @number
[(function_declaration) (method_declaration) (type_declaration)] @definition
(source_file [(const_declaration) (var_declaration)] @definition)
(import_declaration) @import
(package_clause) @preamble
((comment) @preamble (#match? @preamble "^//go:build"))

;;; names
[(function_declaration) (method_declaration) (type_declaration) (const_declaration)] @movable @portable
(composite_literal type: (map_type) body: (_ (keyed_element . (literal_element (identifier) @value))))
[(function_declaration) (method_declaration) (func_literal)] @scope @function
[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
 (expression_case) (type_case) (default_case) (communication_case) (function_type) (method_elem)] @scope
[(identifier) (type_identifier) (package_identifier)] @variable
(field_identifier) @member
(qualified_type name: (_) @member)
(keyed_element . (literal_element (identifier) @member))
(function_declaration name: (_) @declared)
(type_spec name: (_) @declared)
(method_declaration name: (_) @method)
(method_elem name: (_) @method)
(field_declaration name: (_) @field)
(parameter_declaration name: (_) @binding)
(variadic_parameter_declaration name: (_) @binding)
(var_spec name: (_) @binding)
(const_spec name: (_) @binding)
(short_var_declaration left: (expression_list (identifier) @binding))
(range_clause left: (expression_list (identifier) @binding) ":=")
(receive_statement left: (expression_list (identifier) @binding) ":=")
(type_switch_statement alias: (expression_list (identifier) @binding))
(import_spec path: (_) @import.whole)
(import_spec name: (_) @import.alias)
