;;; form
[(inline) (pipe_table_cell)] @words
(block_continuation) @optional
[(list_marker_minus) (list_marker_plus) (list_marker_star) (block_quote_marker)] @optional
[(list_marker_dot) (list_marker_parenthesis)] @tokens
(pipe_table_delimiter_cell "-" @optional)
(thematic_break) @optional
(fenced_code_block_delimiter) @optional
[(code_fence_content) (indented_code_block) (html_block) (minus_metadata) (plus_metadata)] @verbatim
((code_fence_content) @optional (#match? @optional "^\\s*$"))
((html_block) @comment (#match? @comment "^<!--([^-]|-[^-])*-->\\s*$"))
(section (atx_heading)) @definition

;;; names
(section) @movable
