;;; form
(jsx_element) @markup
(jsx_element [(jsx_opening_element) (jsx_closing_element) (jsx_element) (jsx_self_closing_element)] @hole)
((jsx_expression) @hole (#not-match? @hole "^\\{(\" \"|' ')\\}$"))

;;; names
; A lower-case tag is an HTML element, whatever variables there are.
((jsx_opening_element name: (identifier) @fixed) (#match? @fixed "^[a-z]"))
((jsx_self_closing_element name: (identifier) @fixed) (#match? @fixed "^[a-z]"))
(jsx_attribute (property_identifier) @fixed)
