;;; form
[(line_comment) (block_comment)] @comment
(parenthesized_expression) @transparent
((string_literal) @verbatim (#match? @verbatim "^\"\"\""))
(string_literal) @string
(binary_expression operator: "+" @optional right: (string_literal)) @joined
[(class_declaration) (interface_declaration) (enum_declaration) (record_declaration)
 (method_declaration) (constructor_declaration)] @definition
(import_declaration) @import
(package_declaration) @preamble

;;; names
[(class_declaration) (interface_declaration) (enum_declaration) (record_declaration)] @movable @portable
[(method_declaration) (constructor_declaration)] @movable
[(method_declaration) (constructor_declaration) (lambda_expression)] @scope @function
[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)
 (switch_block)] @scope
[(class_body) (interface_body) (enum_body)] @class
[(superclass) (super_interfaces)] @base
[(annotation) (marker_annotation)] @annotation
((_ (modifiers) @_access) @private (#match? @_access "\\bprivate\\b"))
((_ (modifiers) @_access) @exported (#match? @_access "\\b(public|protected)\\b"))
(interface_body (_) @exported)
[(identifier) (type_identifier)] @variable
(field_access field: (identifier) @member)
(method_invocation name: (_) @member)
(method_reference "::" (identifier) @member)
(class_declaration name: (_) @declared)
(interface_declaration name: (_) @declared)
(enum_declaration name: (_) @declared)
(record_declaration name: (_) @declared)
(method_declaration name: (_) @method)
(field_declaration declarator: (variable_declarator name: (_) @field))
(enum_constant name: (_) @fixed)
(record_declaration parameters: (_) @fixed)
(local_variable_declaration declarator: (variable_declarator name: (_) @binding))
(formal_parameter name: (_) @binding)
(spread_parameter (variable_declarator name: (_) @binding))
(catch_formal_parameter name: (_) @binding)
(enhanced_for_statement name: (_) @binding)
(resource name: (_) @binding)
(lambda_expression parameters: (identifier) @binding)
(inferred_parameters (identifier) @binding)
(import_declaration (scoped_identifier) @import.path)
