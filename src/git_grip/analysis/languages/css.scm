;;; form
(comment) @comment
((comment) @directive (#match? @directive "^/\\*!|rtl:|autoprefixer|purgecss"))
[(declaration) (postcss_statement)] @style
(string_value) @quoted
; A space can be a descendant selector, so it counts wherever the grammar is lost.
(ERROR) @style @spaced
(binary_query ["and" "or"] @spaced)
(unary_query "not" @spaced)
(rule_set (selectors . (_) @title)) @definition
(keyframes_statement (keyframes_name) @title) @definition
