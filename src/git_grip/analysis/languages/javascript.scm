;;; names
(formal_parameters (identifier) @binding)
(field_definition property: (_) @field)
