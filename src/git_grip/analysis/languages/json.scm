;;; form
(comment) @comment
(string) @verbatim
(pair) @definition
