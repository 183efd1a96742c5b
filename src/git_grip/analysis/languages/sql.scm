;;; form
[(comment) (marginalia)] @comment
(literal) @verbatim
((literal) @keep (#match? @keep "^[A-Za-z]+$"))
; What the grammar cannot read is compared by its tokens, unless it may hold a comment or odd quoting.
((ERROR) @tokens (#match? @tokens "^([^'\"]|'[^']*'|\"[^\"]*\")*$") (#not-match? @tokens "--|[#$`\\[\\\\]"))
(invocation (object_reference name: (_) @folded))
((field name: (identifier) @folded) (#match? @folded "^\\w+$"))
((column_definition name: (identifier) @folded) (#match? @folded "^\\w+$"))
((column (identifier) @folded) (#match? @folded "^\\w+$"))
(program ";" @optional .)
[(create_table) (alter_table) (create_view) (create_index) (create_function)] @definition

;;; names
(program (statement) @scope @function)
(object_reference !schema name: (identifier) @variable)
(relation alias: (identifier) @hoisted @variable)
(cte . (identifier) @hoisted @variable)
(relation (object_reference) @fixed alias: (_))
