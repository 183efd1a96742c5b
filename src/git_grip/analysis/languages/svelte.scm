;;; form
[(if_statement) (else_if_block) (else_block) (each_statement) (await_statement) (then_block) (catch_block)
 (key_statement) (snippet_statement)] @page
; Svelte drops the space at both ends of an element or a block.
(element (start_tag) @trim.after (end_tag))
[(if_start) (each_start) (await_start) (key_start) (snippet_start)] @trim.after
[(end_tag) (if_end) (each_end) (await_end) (key_end) (snippet_end)] @trim.before
[(else_if_start) (else_start) (then_start) (catch_start)] @trim.before @trim.after
(attribute_value (expression) @hole)
(snippet_statement (snippet_start (snippet_name) @title)) @definition

;;; embeds
(svelte_raw_text) @code.typescript
