; What JavaScript and TypeScript share.
;;; form
(comment) @comment
";" @optional
(for_statement ";" @keep)
(program (empty_statement) @optional)
(statement_block (empty_statement) @optional)
(parenthesized_expression) @transparent
; Brackets end an optional chain, and stop a string from being a directive.
((parenthesized_expression [(member_expression) (call_expression) (subscript_expression)]) @keep
  (#match? @keep "^[^\\n]*\\?\\.[^\\n]*$"))
(expression_statement (parenthesized_expression (string)) @keep)
(new_expression constructor: (parenthesized_expression) @keep)
(arrow_function parameters: (formal_parameters) @transparent)
((new_expression arguments: (arguments) @optional) (#eq? @optional "()"))
(string) @string
(template_string) @verbatim
(template_substitution) @hole
(regex) @verbatim
(number) @number
(pair key: [(property_identifier) (string)] @key)
(pair_pattern key: [(property_identifier) (string)] @key)
(pair_pattern) @as.pair
[(shorthand_property_identifier) (shorthand_property_identifier_pattern)] @shorthand
[(function_declaration) (generator_function_declaration) (class_declaration) (method_definition)] @definition
(program (lexical_declaration) @definition)
(export_statement (lexical_declaration) @definition)
(export_statement declaration: (_)) @wrapper
(import_statement) @import
(export_statement source: (_)) @import

;;; names
[(function_declaration) (generator_function_declaration) (class_declaration)] @movable @portable
(class_body (method_definition) @movable)
(lexical_declaration "const") @portable
(lexical_declaration "const" (variable_declarator value: [(arrow_function) (function_expression)])) @movable
(call_expression function: (_) @_callee arguments: (arguments . (string) @specifier)
  (#any-of? @_callee "require" "import" "jest.mock" "vi.mock"))
[(function_declaration) (generator_function_declaration) (function_expression) (generator_function)
 (arrow_function) (method_definition)] @scope @function
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope
[(class_declaration) (class)] @class
(class_heritage) @base
(decorator) @annotation
(export_statement "export" @visibility) @exported
[(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @variable
[(property_identifier) (private_property_identifier)] @member
[(shorthand_property_identifier) (shorthand_property_identifier_pattern)] @shorthand
(pair key: (_) @fixed)
(function_declaration name: (_) @declared)
(generator_function_declaration name: (_) @declared)
(class_declaration name: (_) @declared)
(class_body (method_definition name: (_) @method))
(lexical_declaration (variable_declarator name: (identifier) @binding))
(variable_declaration (variable_declarator name: (identifier) @hoisted))
(for_in_statement kind: _ left: (identifier) @binding)
(catch_clause parameter: (identifier) @binding)
(arrow_function parameter: (identifier) @binding)
(array_pattern (identifier) @binding)
(rest_pattern (identifier) @binding)
(pair_pattern value: (identifier) @binding)
(assignment_pattern left: (identifier) @binding)
(shorthand_property_identifier_pattern) @binding
(assignment_expression left: (member_expression object: (this) property: (_) @field))
(import_statement source: (_) @import.module)
(export_statement source: (_) @import.module)
(import_specifier name: (_) @import.name)
(import_specifier alias: (_) @import.alias)
(export_statement (export_clause (export_specifier name: (_) @import.name)) source: (_))
(export_specifier alias: (_) @import.alias)
(import_clause (identifier) @import.default)
(namespace_import (identifier) @import.default)
