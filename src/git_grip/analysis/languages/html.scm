;;; form
(tag_name) @folded
; The grammar takes a template's tag, or a quote inside one, for attributes.
([(start_tag) (self_closing_tag)] @templated (#match? @templated "^([^\"]|\"[^\"]*\")*?\\{[{%]|\\{[{%][^}]*\"")) ; needs {{ {%
((element (start_tag (attribute (attribute_name) @_name (_ (attribute_value) @title)))) @definition
  (#eq? @_name "id"))

;;; embeds
; A block that holds a template's tags, other than in a string, is not yet JavaScript or CSS.
((script_element (start_tag) @_tag (raw_text) @code.javascript)
  (#not-match? @_tag "(?i)\\stype=(?![\"']?(module|\\w+/javascript))") (#not-match? @code.javascript "(?m)^[^\"'`\\n]*(\\{[{%]|<[%?])"))
((script_element (start_tag) @_tag (raw_text) @code.json)
  (#match? @_tag "\\stype=.?(importmap|application/(ld\\+)?json)") (#not-match? @code.json "\\{[{%]|<[%?]"))
((style_element (raw_text) @code.css) (#not-match? @code.css "\\{[{%]|<[%?]"))
((attribute (attribute_name) @_name (_ (attribute_value) @code.javascript))
  (#match? @_name "^on[a-z]+$") (#not-match? @code.javascript "\\{[{%]|<[%?]|&[#\\w]"))
