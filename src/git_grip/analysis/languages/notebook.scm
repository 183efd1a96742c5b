;;; form
((fenced_code_block (info_string (language) @_kind)) @comment (#eq? @_kind "markdown"))
; A cell's fences are no code, but its language and tags count.
(fenced_code_block_delimiter) @comment
(info_string) @comment @directive
(code_fence_content) @verbatim

;;; embeds
((fenced_code_block (info_string (language) @language) (code_fence_content) @code)
  (#not-eq? @language "markdown"))
