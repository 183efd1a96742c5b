;;; form
(comment) @comment
[(string) (bare_key) (quoted_key)] @quoted
[(table) (table_array_element) (pair)] @definition
