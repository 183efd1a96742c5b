;;; form
(raw_string_literal) @verbatim
(class_specifier name: (_) body: (_)) @definition
(template_declaration) @wrapper

;;; names
[(access_specifier) (using_declaration)] @barrier
(lambda_expression) @scope @function
[(for_range_loop) (catch_clause) (if_statement) (while_statement)] @scope
(field_declaration declarator: (function_declarator parameters: (_) @scope))
(field_declaration_list) @class
(base_class_clause) @base
(namespace_identifier) @variable
(qualified_identifier name: (identifier) @member)
(class_specifier name: (_) @declared body: (_))
(function_declarator declarator: (field_identifier) @method)
(reference_declarator (identifier) @binding)
(for_range_loop declarator: (identifier) @binding)
(optional_parameter_declaration declarator: (identifier) @binding)
(structured_binding_declarator (identifier) @binding)
