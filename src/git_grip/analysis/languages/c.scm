; C, and the part of C++ that it shares.
;;; form
(comment) @comment
; Brackets around anything else may be there to contain a macro.
(parenthesized_expression [(parenthesized_expression) (number_literal)]) @transparent
(return_statement (parenthesized_expression [(binary_expression) (call_expression)]) @transparent)
(string_literal) @string
(string_literal ["L\"" "u\"" "U\"" "u8\""]) @verbatim
(char_literal) @verbatim
(concatenated_string) @joined
(preproc_arg) @tokens
["#define" "#if" "#ifdef" "#ifndef" "#else" "#elif" "#endif" "#include" (preproc_directive)] @tokens
"\n" @optional
; The grammar ends a macro at a comment, even if the line goes on.
([(preproc_def (comment)) (preproc_function_def (comment))] @verbatim (#not-match? @verbatim "\\n$"))
[(function_definition) (type_definition)] @definition
(struct_specifier name: (_) body: (_)) @definition
(preproc_include) @import

;;; names
(function_definition) @movable @portable
[(preproc_def) (preproc_function_def) (preproc_call) (preproc_include)] @barrier
[(preproc_def) (preproc_function_def)] @private
(function_definition) @scope @function
[(compound_statement) (for_statement)] @scope
(declaration declarator: (function_declarator parameters: (_) @scope))
(declaration declarator: (pointer_declarator (function_declarator parameters: (_) @scope)))
((_ (storage_class_specifier) @_storage) @private (#eq? @_storage "static"))
((declaration (storage_class_specifier) @_storage) @fixed (#eq? @_storage "extern"))
(preproc_arg) @macro
[(identifier) (type_identifier)] @variable
(field_identifier) @member
(function_definition declarator: (function_declarator declarator: (identifier) @declared))
(function_definition declarator: (pointer_declarator (function_declarator declarator: (identifier) @declared)))
(type_definition declarator: (type_identifier) @declared)
(struct_specifier name: (_) @declared body: (_))
(enumerator name: (_) @binding)
(preproc_def name: (_) @binding value: (_))
(preproc_function_def name: (_) @binding)
(preproc_ifdef name: (_) @fixed)
(declaration declarator: (identifier) @binding)
(parameter_declaration declarator: (identifier) @binding)
(init_declarator declarator: (identifier) @binding)
(pointer_declarator declarator: (identifier) @binding)
(array_declarator declarator: (identifier) @binding)
(field_declaration declarator: (field_identifier) @field)
(pointer_declarator declarator: (field_identifier) @field)
(array_declarator declarator: (field_identifier) @field)
(preproc_include path: (_) @import.module)
