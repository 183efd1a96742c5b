;;; form
[(line_comment) (block_comment)] @comment
(attribute_item) @prefix
(empty_statement) @optional
(parenthesized_expression) @transparent
; `(a.f)()` calls a field, and `a.f()` a method.
(call_expression function: (parenthesized_expression) @keep)
(match_arm value: (block) @transparent)
(match_arm "," @optional)
(closure_expression body: (block) @transparent)
(expression_statement [(return_expression) (break_expression) (continue_expression)]) @transparent
((expression_statement) @transparent (#match? @transparent "\\}$"))
[(tuple_expression) (tuple_type) (tuple_pattern)] @tuple
(token_tree (token_tree . "(") @tuple)
[(string_literal) (raw_string_literal) (char_literal)] @verbatim
(field_initializer field: (_) @key) @as.pair
(field_pattern name: (field_identifier) @key) @as.pair
(shorthand_field_initializer) @shorthand
(field_pattern . name: (shorthand_field_identifier)) @shorthand
[(function_item) (struct_item) (enum_item) (trait_item) (impl_item) (const_item) (static_item) (type_item)] @definition
(mod_item body: (_)) @definition
(mod_item !body) @import
[(use_declaration) (extern_crate_declaration)] @import

;;; names
[(function_item) (struct_item) (enum_item) (trait_item) (impl_item) (const_item) (type_item)] @movable @portable
(macro_definition) @barrier
(token_tree ["{" ","] . (identifier) @member . ":")
[(function_item) (function_signature_item) (closure_expression)] @scope @function
[(block) (match_arm) (for_expression) (if_expression) (while_expression)] @scope
[(impl_item) (trait_item)] @class
(match_arm) @arm
(impl_item trait: (_) @base)
(attribute_item) @annotation
(visibility_modifier) @visibility
((_ (visibility_modifier) @_reach) @exported (#eq? @_reach "pub"))
[(identifier) (type_identifier) (shorthand_field_identifier)] @variable
(field_identifier) @member
(scoped_identifier name: (_) @member)
(scoped_type_identifier name: (_) @member)
(token_tree ["." "::"] . (identifier) @member)
(shorthand_field_initializer (identifier) @shorthand)
(shorthand_field_identifier) @shorthand @binding
(token_tree (string_literal) @template)
(function_item name: (_) @declared)
(function_signature_item name: (_) @declared)
(struct_item name: (_) @declared)
(enum_item name: (_) @declared)
(trait_item name: (_) @declared)
(type_item name: (_) @declared)
(const_item name: (_) @declared)
(static_item name: (_) @declared)
(field_declaration name: (_) @field)
(enum_variant name: (_) @field)
(parameter pattern: (identifier) @binding)
(closure_parameters (identifier) @binding)
(let_declaration pattern: (identifier) @binding)
(for_expression pattern: (identifier) @binding)
(field_pattern pattern: (identifier) @binding)
; In a pattern, a capital marks a constant or a variant.
((tuple_pattern (identifier) @binding) (#match? @binding "^[a-z_]"))
((tuple_struct_pattern "(" (identifier) @binding) (#match? @binding "^[a-z_]"))
((match_pattern . (identifier) @binding) (#match? @binding "^[a-z_]"))
(mut_pattern (identifier) @binding)
(ref_pattern (identifier) @binding)
(reference_pattern (identifier) @binding)
(use_declaration argument: [(identifier) (scoped_identifier) (use_wildcard)] @import.path)
(use_list [(identifier) (scoped_identifier) (use_wildcard) (self)] @import.path)
(use_as_clause path: (_) @import.path alias: (_) @import.alias)
(scoped_use_list path: (_) @import.module)
(mod_item name: (_) @import.whole !body)
(extern_crate_declaration name: (_) @import.whole)
