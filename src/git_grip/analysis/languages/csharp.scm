;;; form
[(comment) (documentation_comment)] @comment
((comment) @directive (#match? @directive "ReSharper (disable|restore)|<auto-?generated|csharpier-|dotcover"))
(string_literal) @string
(binary_expression operator: "+" @optional right: (string_literal)) @joined
[(verbatim_string_literal) (character_literal) (interpolated_string_expression)] @verbatim
(raw_string_literal) @margined
(interpolation) @hole
(interpolation_format_clause) @verbatim
; `List<>` and `Dictionary<,>` differ by a last comma.
(type_argument_list "," @as.comma)
[(class_declaration) (struct_declaration) (interface_declaration) (enum_declaration) (record_declaration)
 (method_declaration) (constructor_declaration) (property_declaration)] @definition
; The grammar does not nest code under its `#if`, so nothing is known to move safely in such a file.
(using_directive) @import ; unless #\s*(if|nullable)
(file_scoped_namespace_declaration) @preamble

;;; names
(class_declaration body: (_ [(method_declaration) (constructor_declaration)] @movable)) ; unless #\s*(if|nullable|pragma)
[(method_declaration) (constructor_declaration) (local_function_statement) (lambda_expression)] @scope @function
[(block) (switch_body) (for_statement) (using_statement) (fixed_statement)] @scope
(identifier) @variable
(member_access_expression name: (identifier) @member)
(member_binding_expression name: (identifier) @member)
(block (local_declaration_statement (variable_declaration (variable_declarator name: (_) @binding))))
(for_statement (variable_declaration (variable_declarator name: (_) @binding)))
; In each of these a name is a label, a type, or is handed on as text.
[(parameter_list) (anonymous_object_creation_expression) (tuple_expression) (attribute) (qualified_name)
 (subpattern) (with_initializer) (type_argument_list) (labeled_statement) (goto_statement)] @fixed
(generic_name (identifier) @fixed)
(argument name: (_) @member @fixed)
(_ type: (identifier) @fixed)
(initializer_expression (assignment_expression left: (_) @fixed))
((invocation_expression function: (identifier) @_name) @fixed (#eq? @_name "nameof"))
((identifier) @fixed (#any-of? @fixed "_" "value" "field"))
