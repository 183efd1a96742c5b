;;; form
(comment) @comment
; A string that stands alone does nothing, unless it interpolates.
((expression_statement . (string) .) @comment (#not-match? @comment "^\\w?[fFtT]"))
[";" (line_continuation)] @optional
(parenthesized_expression) @transparent
; The grammar ranks these operators wrongly, so their brackets cannot be seen through.
(binary_operator (parenthesized_expression (binary_operator operator: ["^" "&"])) @keep) ; needs ^ &
(binary_operator (parenthesized_expression (await)) @keep) ; needs await
(await (parenthesized_expression (binary_operator)) @keep) ; needs await
(parenthesized_expression (conditional_expression (named_expression))) @keep ; needs :=
(conditional_expression (parenthesized_expression (named_expression)) @keep) ; needs :=
[(tuple) (expression_list) (tuple_pattern) (pattern_list)] @as.tuple @tuple
(subscript) @tuple
(tuple ["(" ")"] @optional)
(tuple_pattern ["(" ")"] @optional)
(with_clause ["(" ")"] @optional)
((class_definition superclasses: (argument_list) @optional) (#eq? @optional "()"))
(string) @string
(concatenated_string) @joined
(interpolation) @hole
(interpolation "=") @verbatim
(format_specifier) @verbatim
(format_expression) @hole
[(integer) (float)] @number
[(function_definition) (class_definition)] @definition
(module (expression_statement (assignment left: (identifier))) @definition)
(decorated_definition) @wrapper
[(import_statement) (import_from_statement)] @import
(future_import_statement) @preamble

;;; names
[(function_definition) (class_definition)] @movable @portable
(module (expression_statement) @portable)
[(function_definition) (lambda)] @scope @function
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(class_definition) @class
(class_definition superclasses: (argument_list (_) @base))
(decorator) @annotation
(identifier) @variable
(attribute attribute: (identifier) @member)
(keyword_argument name: (identifier) @keyword)
(function_definition name: (identifier) @declared)
(class_definition name: (identifier) @declared)
(assignment left: (identifier) @binding)
(for_statement left: (identifier) @binding)
(for_in_clause left: (identifier) @binding)
(named_expression name: (identifier) @hoisted)
(as_pattern_target (identifier) @binding)
(pattern_list (identifier) @binding)
(tuple_pattern (identifier) @binding)
(list_pattern (identifier) @binding)
(list_splat_pattern (identifier) @binding)
(dictionary_splat_pattern (identifier) @binding)
(lambda_parameters (identifier) @binding @parameter)
(parameters (identifier) @binding @parameter)
(typed_parameter . (identifier) @binding @parameter)
(default_parameter name: (identifier) @binding @parameter)
(typed_default_parameter name: (identifier) @binding @parameter)
(global_statement (identifier) @outer)
(nonlocal_statement (identifier) @outer)
(assignment left: (attribute object: (identifier) @_self attribute: (identifier) @field)
  (#eq? @_self "self"))
((assignment left: (identifier) @_name right: (_ (string) @listed @variable))
  (#eq? @_name "__all__"))
(interpolation "=") @fixed
(keyword_pattern . (identifier) @keyword)
(dotted_name "." (identifier) @member)
(import_from_statement module_name: (_) @import.module)
(import_from_statement name: (dotted_name) @import.name)
(import_from_statement (aliased_import name: (_) @import.name))
(wildcard_import) @import.name
(import_statement name: (dotted_name) @import.whole)
(import_statement (aliased_import name: (_) @import.whole))
(aliased_import alias: (_) @import.alias)
