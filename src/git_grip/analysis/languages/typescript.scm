;;; form
[(parenthesized_type) (union_type) (required_parameter)] @transparent
(union_type . "|" @optional)
; Without its brackets, the grammar misreads a comparison inside another.
(binary_expression operator: ["<" "in" "instanceof"] right: (parenthesized_expression) @keep)
; It also reads `await a as B` as `await (a as B)`.
(await_expression "await" @optional (as_expression) @as.awaited) @transparent
(as_expression . (parenthesized_expression (await_expression "await" @optional) @transparent)) @as.awaited
(class_body (decorator) @prefix)
(object_type "," @optional)
(interface_body "," @optional)
(property_signature name: [(property_identifier) (string)] @key)
[(interface_declaration) (type_alias_declaration) (enum_declaration) (abstract_class_declaration)] @definition

;;; names
[(interface_declaration) (type_alias_declaration) (enum_declaration) (abstract_class_declaration)] @movable @portable
(type_identifier) @variable
(abstract_class_declaration name: (_) @declared) @class
(interface_declaration name: (_) @declared)
(type_alias_declaration name: (_) @declared)
(enum_declaration name: (_) @declared)
[(function_type) (method_signature) (function_signature) (call_signature) (interface_declaration)
 (type_alias_declaration) (abstract_method_signature)] @scope
(required_parameter pattern: (identifier) @binding)
(optional_parameter pattern: (identifier) @binding)
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @fixed)
(type_parameter name: (_) @binding)
(public_field_definition name: (_) @field)
(method_signature name: (_) @method)
(property_signature name: (_) @fixed)
((_ (accessibility_modifier) @_access) @private (#eq? @_access "private"))
