; What HTML, Vue and Svelte share.
;;; form
(comment) @comment
; Browsers, servers, template engines and build tools read these.
((comment) @directive (#match? @directive "^<!--\\s*(\\[(if|endif)|#|/?ko\\b|/?wp:|esi\\b|(end)?(build|inject)\\b|@)|\\{[{%]|<[%?]"))
[(document) (element) (ERROR)] @page
[(text) (entity)] @text
(document) @trim.before @trim.after
[(doctype) (script_element) (style_element)] @trim.before @trim.after
; A browser shows no space beside these tags. A capitalised one is a component.
((_ (tag_name) @_name) @trim.before @trim.after
  (#match? @_name "(?i)^(html|head|body|title|meta|link|base|div|p|br|hr|h[1-6]|[uod]l|li|d[td]|table|caption|col(group)?|t[rdh]|t(head|body|foot)|section|article|aside|header|footer|nav|main|form|fieldset|legend|figure|figcaption|blockquote|address|details|summary|dialog|option|optgroup|source|track)$")
  (#not-match? @_name "^[A-Z][a-z]"))
; Nor at the inner edges of these.
((start_tag (tag_name) @_name) @trim.after (#match? @_name "^(button|select|video|audio|object|meter|progress)$"))
((end_tag (tag_name) @_name) @trim.before (#match? @_name "^(button|select|video|audio|object|meter|progress)$"))
((element (start_tag (tag_name) @_name)) @trim.before @trim.after (#eq? @_name "pre"))
((element (start_tag) @_tag) @verbatim
  (#match? @_tag "(?i)^<(pre|textarea|listing|xmp)[\\s>]|white-?space[-:]\\s*(pre|break-spaces)|\\sv-pre\\b"))
(element [(start_tag) (end_tag)] @hole) ; needs <pre <textarea
(doctype) @folded
(quoted_attribute_value ["\"" "'"] @optional) @verbatim
(quoted_attribute_value (attribute_value) @hole)
(attribute_value) @verbatim
((attribute (attribute_name) @_name (_ (attribute_value) @collapsed))
  (#eq? @_name "class") (#not-match? @collapsed "[{<]"))
((attribute (attribute_name) @_name (_ (attribute_value) @style))
  (#eq? @_name "style") (#not-match? @style "[{<]"))
; `<br>` and `<br />` are the same. Other tags close themselves only in SVG.
([(start_tag (tag_name) @_name [">"] @optional) (self_closing_tag (tag_name) @_name "/>" @optional)] @as.void
  (#match? @_name "(?i)^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$") (#not-match? @_name "^[A-Z][a-z]"))
